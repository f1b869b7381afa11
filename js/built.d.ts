declare module "built" {
  const built: import("./types").Built;
  export default built;
}
