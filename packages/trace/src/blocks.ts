import type { TraceBuilder } from "./builder.ts";
import { readResult, readText } from "./content.ts";
import { asRecord, asString, expectName, type JsonObject, listRecords } from "./json.ts";
import type { Role } from "./types.ts";

export function isCallBlock(block: JsonObject): boolean {
  return asString(block.type)?.endsWith("tool_use") === true;
}

export function isResultBlock(block: JsonObject): boolean {
  return asString(block.type)?.endsWith("tool_result") === true;
}

/** Keeps a `document` or `search_result` block whose text is in the recording. */
function readDocument(builder: TraceBuilder, block: JsonObject, where: string): void {
  const source = asRecord(block.source);
  const title = asString(block.title);
  if (block.type === "search_result") {
    builder.retrieve({
      title,
      url: asString(block.source),
      content: readText(block.content, `${where}.content`),
    });
  } else if (block.type === "document" && (source.type === "text" || source.type === "content")) {
    builder.retrieve({
      title,
      content: readText(source.data ?? source.content, `${where}.source`),
    });
  }
}

function readResultBlock(builder: TraceBuilder, block: JsonObject, where: string): void {
  const failed =
    block.is_error === true || asString(asRecord(block.content).type)?.endsWith("_error");
  builder.answer(asString(block.tool_use_id), {
    result: readResult(block.content),
    ...(failed && { error: "the tool reported an error" }),
  });
  const inner = Array.isArray(block.content) ? block.content : [asRecord(block.content).content];
  for (const item of inner) readDocument(builder, asRecord(item), `${where}.content`);
}

export interface BlockOptions {
  role: Role;
  content: unknown;
  where: string;
  /** Records a run of text blocks, in place of one message with `role`. */
  say?: (parts: string[]) => void;
}

/** Reads a message's content: a string, OpenAI's parts, or Anthropic's blocks. Thinking is left out. */
export function readBlocks(
  builder: TraceBuilder,
  { role, content, where, say }: BlockOptions,
): void {
  const items = Array.isArray(content) ? content : [readText(content, where)];
  const blocks = listRecords(
    items.map((item) => (typeof item === "string" ? { text: item } : item)),
    where,
  );
  // A reply with citations is cut into blocks in mid-sentence.
  const joint = blocks.some(([block]) => Array.isArray(block.citations)) ? "" : "\n\n";
  let parts: string[] = [];
  const flush = (): void => {
    if (say) say(parts);
    else builder.say(role, parts.join(joint));
    parts = [];
  };
  for (const [block, at] of blocks) {
    const text = asString(block.text ?? block.refusal);
    if (isCallBlock(block)) {
      flush();
      builder.call(asString(block.id), expectName(block.name, `${at}.name`), block.input);
    } else if (isResultBlock(block)) {
      flush();
      readResultBlock(builder, block, at);
    } else if (text !== undefined) parts.push(text);
    else readDocument(builder, block, at);
  }
  flush();
}
