/** The shapes of what Python sends. Their sources are `report.py` and the package `bridge`. */

/** Inputs and settings as text, by the names that a link gives them. */
export type Link = Record<string, string>;

export interface Axis {
  label: string;
  log: boolean;
  low: number | null;
  high: number | null;
  reverse: boolean;
  names: string[];
}

export type Colour = number | "ink" | "grey" | "alert";

export interface Series {
  kind: "line" | "dots" | "marked" | "cloud" | "band" | "heat";
  label: string;
  x: (number | null)[];
  y: (number | null)[];
  z: (number | null)[];
  colour: Colour;
  width: number;
  dashed: boolean;
  tips: string[];
}

export interface Figure {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
}

export interface Table {
  title: string;
  columns: string[];
  rows: string[][];
  more: number;
}

export interface Report {
  title: string;
  notes: string[];
  tables: Table[];
  figures: Figure[];
}

export interface Refusal {
  message: string;
  field?: string | null;
  row?: number | null;
}

export interface Quantity {
  name: string;
  label: string;
  symbol: string;
  unit: string;
}

export interface FieldFacts {
  error?: string;
  linked?: string;
  bars?: number[];
  span?: string;
  typical?: string;
  mark?: number;
  beyond?: boolean;
}

export interface CurveResult {
  figure: Figure;
  view: string;
  caption: string[];
  facts: [name: string, value: string, detail: string][];
  notes: string[];
  similar: { source: string; label: string; soil: string; colour: number }[];
  values: { columns: string[]; rows: string[][] };
}

export interface CurveAnswer {
  fields: Record<string, FieldFacts>;
  lacks: Record<string, string>;
  result?: CurveResult;
  error?: Refusal;
}

export interface LayerFacts {
  name: string;
  colour: number;
  depths: string;
  thickness: number;
  derived: Link;
  beyond: string[];
  results: string[];
  link: Link;
}

export interface ProfileAnswer {
  layers: Record<number, LayerFacts>;
  figures: Figure[];
  notes: string[];
}

export interface LayerRows {
  rows: string[][];
  notes: string[];
  replaced: boolean;
}

export interface DataAnswer {
  publications: [name: string, curves: number][];
  credit: string;
  flaws: string[];
  result?: {
    count: string;
    total: number;
    columns: string[];
    rows: { cells: string[]; link: Link }[];
    figure: Figure;
  };
  error?: Refusal;
}

export interface OwnTests {
  id: string;
  summary: string;
  plain: string;
}

export interface TestsPreview {
  tests: OwnTests;
  notes: string[];
  table: Table;
  figure: Figure;
  trainable: boolean;
}

export interface Example {
  link: Link;
  unticked: Link;
}

export type Choices = Record<string, string>;

/** What the build computes, so that the page can be drawn before Python has loaded. */
export interface Built {
  version: string;
  limits: string;
  mostBytes: number;
  data: { summary: string; credit: string; simulated: boolean };
  parameters: Quantity[];
  strength: Quantity[];
  grid: Quantity[];
  settingKeys: string[];
  filterKeys: string[];
  defaults: Link;
  choices: Record<
    "view" | "equations" | "trainer" | "strain_scale" | "format" | "edge" | "plot" | "scheme",
    Choices
  >;
  uses: Record<string, [name: string, explanation: string]>;
  studies: Record<string, { title: string; runs: number; paperRuns: number }>;
  examples: [Example, ...Example[]];
  answer: CurveAnswer & { result: CurveResult };
  layers: string[][];
  template: string;
  assets: Record<string, { path: string; size: number }>;
  wheels: Link;
}
