/** The puzzle in the page's address: `#v=1&view=sudoku&text=…`, with the other members of its `Source`. */

import type { Source } from "../questions.js";

export const views = ["sudoku", "tile", "cover"] as const;
export type View = (typeof views)[number];

const version = "1";
/** Browsers refuse addresses of a megabyte or two. */
const longestAddress = 500_000;

export interface Address {
  view: View;
  /** A text that is too long is left out. */
  source?: Source;
}

export function writeAddress(view: View, source: Source): string | undefined {
  if (source.text.length > longestAddress) return undefined;
  const fields = new URLSearchParams({ v: version, view });
  for (const [key, value] of Object.entries(source)) {
    if (value || key === "text") fields.set(key, String(value));
  }
  const address = `#${fields.toString()}`;
  return address.length <= longestAddress ? address : undefined;
}

export const addressOfView = (view: View): string => `#v=${version}&view=${view}`;

export function readAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  if ((fields.get("v") ?? version) !== version) throw new Error("this link is from a later release of dlx");
  const view = views.find((name) => name === fields.get("view")) ?? "sudoku";
  const text = fields.get("text");
  if (text === null) return { view };
  const source = {
    text,
    format: fields.get("format") ?? undefined,
    zero: (["blank", "digit"] as const).find((word) => word === fields.get("zero")),
    index: Number(fields.get("index")) || undefined,
    skipUnknown: fields.has("skipUnknown"),
    distinct: fields.has("distinct"),
  };
  return { view, source };
}
