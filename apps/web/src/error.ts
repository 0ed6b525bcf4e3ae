import type { Source } from "./questions.js";

export interface Fault {
  error: string;
  line?: number;
  choices?: Partial<Source>[];
}

/** Anything that the caller got wrong. */
export class DlxError extends Error {
  override readonly name = "DlxError";
  /** For a text that cannot be read: the line at fault, from 1. */
  readonly line: number | undefined;
  /** If the text is in doubt, each of these settles it when added to the request. */
  readonly choices: Partial<Source>[];

  constructor(fault: Fault) {
    super(fault.error);
    this.line = fault.line;
    this.choices = fault.choices ?? [];
  }
}
