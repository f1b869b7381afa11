declare module "built" {
  /** `files` holds the integrity hash of each path. */
  const built: { version: string; files: Record<string, string> };
  export default built;
}
