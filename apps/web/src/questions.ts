/** What can be asked of dlx, and what it answers. Cells, digits, items and options are numbered as in the C++ libraries. */

/** A text, and the answers to any doubts that it leaves. */
export interface Source {
  text: string;
  /** As the command's `--format`. */
  format?: string;
  /** Sudoku: which of several puzzles, from 0; what a `0` is; and whether to go on without marks that dlx lacks. */
  index?: number;
  zero?: "blank" | "digit";
  skipUnknown?: boolean;
  /** Tilings: one of each class that the board's symmetries map onto each other. */
  distinct?: boolean;
}

export interface Search extends Source {
  /** After so long, the status is `stopped`. */
  seconds?: number;
  seed?: number;
}

/** Counts and costs are strings, since they may be too large for a number. */
export interface Progress {
  /** From 0 to 1. */
  fraction?: number;
  count?: string;
  best?: string;
  bound?: string;
}

/** A `picture` is an SVG document. */
export interface Found {
  status: "solved" | "no_solution" | "stopped";
  text?: string;
  picture?: string;
}

/** The digit of each cell, from 1, in reading order. Grids above 64×64 have only their `text`. */
export interface FoundGrid extends Found {
  cells?: number[];
}

export interface Optimum {
  best?: string;
  bound?: string;
}

/** If stopped, the count is a lower bound. */
export interface Counted {
  status: Found["status"];
  count: string;
  statistics: { nodes: number; seconds: number };
}

export interface Drawing {
  picture: string;
  /** What the picture says under the grid. */
  legend: string[];
  /** 0 is an empty cell, and null a hole between grids that overlap. */
  cells: (number | null)[];
  /** How each digit is written, from 1. */
  digits: string[];
  rows: number;
  columns: number;
  /** As parts of the picture's width: the room above and left of the first cell, and the side of a cell. */
  inset: number;
  pitch: number;
}

/** `value` and `cells` say what a rule needs, and are empty if it needs none. */
export interface RuleKind {
  name: string;
  meaning: string;
  value: string;
  cells: string;
}

/** A move of Algorithm X, and what is chosen, live and open after it. */
export interface Step {
  kind: "choose" | "dead end" | "take" | "solution" | "take back";
  item?: number;
  option?: number;
  chosen: number[];
  live: number[];
  open: number[];
}

export interface Trace {
  items: { name: string; isPrimary: boolean }[];
  options: { item: number; colour: string }[][];
  steps: Step[];
  isWhole: boolean;
}

export interface Warning {
  line: number;
  cause: string;
}

interface Text {
  text: string;
}

/** Each question's request, and its answer. */
export interface Questions {
  "sudoku read": [
    Source,
    { index: number; puzzles: number; side: number; isEditable: boolean; rules: string[]; drawing?: Drawing },
  ];
  "sudoku rule kinds": [object, { kinds: RuleKind[] }];
  /** These three give the changed text. The digit 0 empties the cells. */
  "sudoku set digit": [Source & { cells: number[]; digit: number }, Text];
  "sudoku add rule": [Source & { rule: string; value?: string; cells?: number[] }, Text];
  "sudoku remove rule": [Source & { rule: string }, Text];
  "sudoku solve": [Search, FoundGrid];
  "sudoku count": [Search & { most?: number }, Counted];
  /** The digits that each cell has in some solution, and the count up to 2, which comes early as progress. */
  "sudoku candidates": [Search, Found & { count: string; candidates?: number[][] }];
  /** The step after `taken` others, and the cells before it. If there is none, there is no `technique`. */
  "sudoku hint": [
    Search & { taken?: number },
    FoundGrid & { technique?: string; isFull?: boolean; hasSeveral?: boolean },
  ];
  /** A puzzle with several solutions has no grade. */
  "sudoku rate": [Search, Found & { grade?: string; technique?: string; rating?: number }];
  "sudoku why": [Search, Found & { conflict?: Drawing }];
  /** A puzzle with the size and the rules of the text. An empty text is a plain 9×9 grid. */
  "sudoku generate": [Search & { grade?: string; symmetry?: string; killer?: boolean }, Found];
  "sudoku target": [Search, FoundGrid & Optimum];
  "sudoku fill": [Search, Omit<FoundGrid, "status"> & { penalty: number; bound: number; map: string }];
  "sudoku export": [Source & { to: "dlx" | "fpuzzles" | "sudokupad" | "iss" }, Text];

  "cover read": [Source, { items: number; options: number; hasCosts: boolean; warnings: Warning[] }];
  /** The solution after `skip` others. */
  "cover solve": [Search & { skip?: number }, Found];
  "cover count": [Search, Counted];
  /** An MPS or LP file may ask for the highest cost itself. */
  "cover best": [Search & { maximize?: boolean }, Found & Optimum];
  "cover why": [Search, Found];
  "cover trace": [Source, Trace];
  "cover export": [Source & { to: "dlx" | "cnf" | "lp" }, Text];

  "tile read": [Source, { cells: number; warnings: Warning[] }];
  "tile solve": Questions["cover solve"];
  "tile count": Questions["cover count"];
  "tile why": Questions["cover why"];
  "tile trace": Questions["cover trace"];
  "tile export": Questions["cover export"];
}

export type Question = keyof Questions;
export type Request<Q extends Question> = Questions[Q][0];
export type Answer<Q extends Question> = Questions[Q][1];
