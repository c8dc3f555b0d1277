import type { ApiFinding, ApiPackage, UnreadCause } from "@pickled/scoring";

/** One code block, as it would be run: a diff is applied, and every line keeps its number. */
export interface Snippet {
  /** In lower case. Empty for a block with no tag. */
  language: string;
  code: string;
  /** Where its first line stands in the text, from 1. */
  line: number;
  /** The part of the text that speaks of it, where that is not the whole. */
  prose?: string;
}

/** The code of one answer or page. */
export interface ReadOptions {
  /** They share their declarations. */
  snippets: Snippet[];
  /** All that stands around them. */
  text: string;
  /** Any of them may prepare for any other, as in an answer. */
  isOneProgram: boolean;
}

/** What one snippet does with the product. */
export interface SnippetReading {
  /** It is in the reader's language. */
  isScript: boolean;
  /** The lines on which it uses a name that the product has. Importing one is not using it. */
  uses: number[];
  findings: ApiFinding[];
}

/** A name that the product marks as deprecated. */
export interface Deprecation {
  name: string;
  /** What any use of it holds. */
  phrase: string;
  advice: string;
}

/** Knows a product's API in one language. */
export interface ApiReader {
  packages: ApiPackage[];
  listDeprecations(): Deprecation[];
  /** One reading for each snippet, or why there is none. */
  read(options: ReadOptions): SnippetReading[] | UnreadCause;
}

/** Where a product's API is. */
export interface OpenApiOptions {
  /** The folder that packages are looked for from. */
  dir: string;
  /** Installed packages, or folders such as `.` that hold a package.json. */
  packages: string[];
  /** Code that every snippet may take for granted. */
  prelude?: string;
}
