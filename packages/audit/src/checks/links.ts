import { posix } from "node:path";
import { unescape as unescapePercent } from "node:querystring";
import { closestName } from "@pickled/system/internal";
import type { AgentFile } from "../agent-files.ts";
import { gainsHeadings, listAnchors, loosenAnchor, normalizeAnchor } from "../markdown/anchors.ts";
import { parseMarkdown, type Span } from "../markdown/parse.ts";
import { saysExample } from "../paths/wording.ts";
import { findLikelyPath } from "../repository/likely-path.ts";
import { getParent, resolveFrom } from "../repository/path-set.ts";
import type { Repository } from "../repository/repository.ts";
import type { Fault } from "../types.ts";

const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|\/\/|~|www\.)/i;
const PLACEHOLDER = new RegExp(
  String.raw`[{}<>$*…]|\.{3}|(?:^|\/)path\/to\/|^(?:[\w-]*[_-])?(?:url|uri|link|href|path|` +
    "file(?:name)?)(?:[_-]here)?$",
  "i",
);
/** Editors open `queue.ts:12` at that line. */
const LINE_NUMBER = /(?<=\.\w+)(?::\d+(?:-\d+)?){1,2}$/;
const MARKDOWN_FILE = /\.(?:md|mdx|mdc|markdown)$/i;
/** What GitHub answers to besides headings: the top, the README, lines and footnotes. */
const BUILT_IN_ANCHOR =
  /^(?:|_?top|readme(?:-ov-file)?|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|fn(?:ref)?[-:].*|:~:.*)$/;
const SITE_PAGE = /(?:^|\/)(?:docs?|website|site|content)\/|\.mdx$/;
const SITE_FOLDER = /(?:^|\/)(?:public|static)\//;

type LinkFault = Omit<Fault, "file" | "line" | "ref">;

/** A lone `%` is legal in a link, and makes `decodeURIComponent` throw. */
const decoded = (text: string): string => unescapePercent(text).normalize();

export class LinkCheck {
  private readonly anchors = new Map<string, Set<string> | undefined>();

  constructor(private readonly repository: Repository) {}

  async run(file: AgentFile): Promise<Fault[]> {
    this.anchors.set(file.path, listAnchors(file.markdown, file.text));
    const faults: Fault[] = [];
    for (const link of file.markdown.links) {
      const fault = await this.checkLink(file, link);
      if (fault) faults.push({ ...fault, file: file.path, line: link.line, ref: link.text });
    }
    return faults;
  }

  private async checkLink(file: AgentFile, span: Span): Promise<LinkFault | undefined> {
    const target = span.text;
    const link = target.replace(/^mdc:(?!\w+:)/, "");
    const [, address = "", fragment = ""] = /^([^?#]*)[^#]*#?(.*)$/s.exec(link) ?? [];
    const written = decoded(address).replace(LINE_NUMBER, "");
    if (NOT_RELATIVE.test(link) || PLACEHOLDER.test(written)) return undefined;
    // The pages joined in llms-full.txt have lost their own headings' anchors.
    if (written === "")
      return file.kind === "llms-full" ? undefined : this.checkAnchor(file.path, "", fragment);

    const bases = written.startsWith("/") ? ["", ...file.bases] : file.bases;
    const places = bases.map((base) => resolveFrom(base, written));
    const found = places.find((path) => path !== undefined && this.repository.exists(path));
    if (found !== undefined) return this.checkAnchor(found, address, fragment);
    // A link that climbs out of the repository is meant for its host, as `../../issues` is.
    const missing = link === target ? places[0] : places.at(-1);
    if (missing === undefined) return undefined;
    // Where a generated file is there, so is what was generated with it.
    const isBuilt = this.repository.isIgnored(`${getParent(file.path)}/`);
    if (!isBuilt && this.repository.mayBeAbsent(missing)) return undefined;
    const isExample = saysExample(span) || /(?:^|\/)(?:foo|bar|(?:my|your)[-_])/.test(written);
    if (isExample && !(await this.repository.history()).former.has(missing)) return undefined;
    if (await this.mayBeSiteAddress(file, written, missing)) return undefined;

    const nearest = await findLikelyPath(this.repository, missing);
    const likely = nearest === file.path ? undefined : nearest;
    const from = link === target ? getParent(file.path) : (file.bases.at(-1) ?? "");
    const moved =
      likely && (written.startsWith("/") ? `/${likely}` : posix.relative(`/${from}`, `/${likely}`));
    const suggestion = moved && target.replace(address, () => moved);
    return { rule: "broken-link", message: `The link ${target} leads to no file.`, suggestion };
  }

  /** A site serves pages under names that no file has, and from folders of its own choosing. */
  private async mayBeSiteAddress(
    { kind, path }: AgentFile,
    written: string,
    missing: string,
  ): Promise<boolean> {
    const { paths } = this.repository;
    const isServed = kind === "llms" || kind === "llms-full";
    // A reference is often a page that was copied from a site, links and all.
    if (!isServed && !written.startsWith("/"))
      return (
        (kind === "reference" && posix.extname(written) === "") ||
        paths.has(`${missing}.md`) ||
        paths.has(`${missing}.mdx`)
      );
    if ((await this.repository.history()).former.has(missing)) return false;
    const { name, ext } = posix.parse(written);
    if (ext === "" || ext === ".html") return true;
    if (written.startsWith("/"))
      return isServed || !paths.folders.has(missing.split("/")[0] as string);
    if (SITE_FOLDER.test(path) && !this.repository.isIgnored(`${getParent(path)}/`)) return true;
    return (
      kind === "llms-full" &&
      [ext, ".mdx"].some((ending) => paths.endingIn(name + ending).length > 0)
    );
  }

  private async checkAnchor(
    path: string,
    address: string,
    fragment: string,
  ): Promise<LinkFault | undefined> {
    const anchor = normalizeAnchor(decoded(fragment));
    if (BUILT_IN_ANCHOR.test(anchor) || PLACEHOLDER.test(anchor)) return undefined;
    if (!this.anchors.has(path)) {
      const text = MARKDOWN_FILE.test(path) ? await this.repository.tryRead(path) : undefined;
      const isKnown = text !== undefined && !(SITE_PAGE.test(path) && gainsHeadings(text));
      this.anchors.set(path, isKnown ? listAnchors(parseMarkdown(text), text) : undefined);
    }
    const anchors = this.anchors.get(path);
    if (anchors === undefined || anchors.has(anchor)) return undefined;
    if (SITE_PAGE.test(path) && [...anchors].map(loosenAnchor).includes(loosenAnchor(anchor)))
      return undefined;
    const closest =
      closestName(anchor, anchors) ?? [...anchors].find((other) => other.includes(anchor));
    const message = `${address || "This file"} has no heading with the anchor #${fragment}.`;
    return { rule: "broken-anchor", message, suggestion: closest && `${address}#${closest}` };
  }
}
