import { memoize } from "../memoize.ts";
import type { OpenDocument } from "./read-document.ts";
import { findVersionFolder } from "./versions.ts";

/** Folders that share fewer pages may be alike by chance. */
const MIN_SHARED_PAGES = 3;
const SAMPLED_PAGES = 12;
/** Several words, or a run of a script that puts no space between them. */
const IS_SENTENCE = /^(?!import )(?:\S+ +){5}|\p{Lo}{5}/u;
const NAMES_THE_PRESENT = /^(?:latest|current|stable|en)$/;

const listProse = ({ structure, markdown }: OpenDocument): string[] =>
  structure()
    .paragraphs.flatMap(({ first, last }) => markdown.lines.slice(first, last + 1))
    .flatMap(({ text }) => (IS_SENTENCE.test(text) ? text : []));

/** Versions of a page repeat its sentences, where translations and sister products do not. */
function repeatProse(pairs: [OpenDocument, OpenDocument][]): boolean {
  const repeats = pairs.slice(0, SAMPLED_PAGES).flatMap(([own, other]) => {
    const theirs = new Set(listProse(other));
    return listProse(own).map((line) => theirs.has(line));
  });
  return repeats.filter(Boolean).length > repeats.length / 4;
}

/** A copy is named after its original and adds to that name, most often a number. */
function isOriginal(folder: string, copy: string): boolean {
  const listWords = (path: string): string[] => path.match(/[a-z]+|\d+/gi) ?? [];
  const [own, other] = [listWords(folder), listWords(copy)];
  const added = own.filter((word) => !other.includes(word));
  const isNumber = (word: string): boolean => /\d/.test(word);
  return (
    added.length === 0 ||
    added.some((word) => NAMES_THE_PRESENT.test(word)) ||
    (!added.some(isNumber) && other.some((word) => isNumber(word) && !own.includes(word)))
  );
}

/** The folders under which two files have the same path. */
function findRoots(file: string, other: string): [string, string] {
  const [own, theirs] = [file.split("/"), other.split("/")];
  while (own.length > 0 && own.at(-1) === theirs.at(-1)) {
    own.pop();
    theirs.pop();
  }
  const toPrefix = (names: string[]): string => names.map((name) => `${name}/`).join("");
  return [toPrefix(own), toPrefix(theirs)];
}

/**
 * Tells the pages that may be for another version than the current one, though no name says which
 * is older: those in one of several copies of a folder, or under a version with few of the pages.
 */
export function suspectVersions(documents: OpenDocument[]): (file: string) => boolean {
  const byFile = new Map(documents.map((document) => [document.file, document]));
  const listCurrent = memoize((folder) =>
    documents.filter(({ file, role }) => file.startsWith(folder) && role() === "current"),
  );
  const isCopy = memoize((roots) => {
    const [folder = "", other = ""] = roots.split("\n");
    const own = listCurrent(folder);
    const pairs = own.flatMap((page): [OpenDocument, OpenDocument][] => {
      const twin = byFile.get(other + page.file.slice(folder.length));
      return twin?.role() === "current" ? [[page, twin]] : [];
    });
    const smaller = (): number => Math.min(own.length, listCurrent(other).length);
    return pairs.length >= MIN_SHARED_PAGES && pairs.length >= smaller() / 3 && repeatProse(pairs);
  });
  const isMinority = memoize((folder) => {
    const current = listCurrent("");
    const inside = current.filter(({ file }) => findVersionFolder(file) === folder);
    return inside.length < current.length / 2;
  });
  /** A page that the other copies have dropped is in a copy too, so its neighbours speak for it. */
  const holdsCopies = memoize((folder) =>
    listCurrent(folder)
      .slice(0, SAMPLED_PAGES)
      .some(({ file }) => {
        const name = file.slice(file.lastIndexOf("/") + 1);
        return documents.some(({ file: other }) => {
          if (other === file || !other.endsWith(name)) return false;
          const roots = findRoots(file, other);
          return folder.startsWith(roots[0]) && !isOriginal(...roots) && isCopy(roots.join("\n"));
        });
      }),
  );
  return memoize((file) => {
    const version = findVersionFolder(file);
    const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
    return (version !== undefined && isMinority(version)) || folders.some(holdsCopies);
  });
}
