import { isUtf8 } from "node:buffer";
import { InputError } from "@pickled/system/internal";

const BYTE_ORDER_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** What Windows-1252 has at 0x80 to 0x9f, which some versions of Node decode as control characters. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function encodingNamed(label: string | undefined): string | undefined {
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function encodingOf(bytes: Buffer, contentType: string): string | undefined {
  const marked = BYTE_ORDER_MARKS[bytes.toString("hex", 0, 2)];
  if (marked) return marked;
  const declared =
    encodingNamed(/charset=["']?([\w-]+)/i.exec(contentType)?.[1]) ??
    encodingNamed(
      /<meta\s[^<>]*charset=["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 4096))?.[1],
    );
  // Servers label UTF-8 files as Latin-1 by default, and real Latin-1 text is almost never valid UTF-8.
  if (declared && declared !== "utf-8" && declared !== "windows-1252") return declared;
  return isUtf8(bytes) ? "utf-8" : declared === "utf-8" ? undefined : declared;
}

/** A fetched page's text with `\n` line ends, decoded by its byte order mark, its header or its `<meta>` tag. */
export function decodePage(bytes: Buffer, contentType: string, url: string): string {
  const encoding =
    bytes.toString("latin1", 0, 5) === "%PDF-" ? undefined : encodingOf(bytes, contentType);
  const text =
    encoding === "windows-1252"
      ? bytes
          .toString("latin1")
          .replace(/[\x80-\x9f]/g, (one) => WINDOWS_1252.charAt(one.charCodeAt(0) - 0x80))
      : encoding && new TextDecoder(encoding).decode(bytes);
  if (text === undefined || text.includes("\0")) {
    const message = `${url} is not UTF-8 text, nor text in a charset that it declares. Use an HTML, Markdown or text page.`;
    throw new InputError({ code: "not-utf8", message });
  }
  return text.replace(/\r\n?/g, "\n");
}
