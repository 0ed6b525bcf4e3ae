/** The page's elements. Text only ever enters them as text. */

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no such #${id}`);
  return element;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** For the libraries' own pictures, in which they have escaped all text. */
export function svgOf(picture: string): Element {
  return new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
}

export function download(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const capitalised = (words: string): string => words.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());
export const messageOf = (error: unknown): string =>
  capitalised(error instanceof Error ? error.message : String(error));

/** Laying out more than this would hold up the page. */
export const mostShownCharacters = 200_000;
