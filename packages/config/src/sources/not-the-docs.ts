/** What is known of a page that the server called a success. */
export interface ServedPage {
  asked: URL;
  /** After redirects. */
  final: URL;
  /** Its text or Markdown, less navigation. */
  content: string;
  html?: { title: string; asksForPassword: boolean; hasForm: boolean };
}

/** More prose than a notice has, in characters. */
const NOTICE_LENGTH = 800;

const MISSING_TITLE = new RegExp(
  String.raw`^((error )?404\W*(error|(page |file )?not found|this page could not be found)?|` +
    String.raw`(oops\W+)?(page|file|document) not found|not found|seite nicht gefunden|` +
    "page (introuvable|non trouvée)|p[aá]gina n(o|ão) encontrada|页面未找到|" +
    String.raw`ページが見つかりません)\W*(404\W*)?$`,
  "iu",
);
const MISSING_WORDS = new RegExp(
  String.raw`\b(page|document)\b[^.\n]{0,40}\b(not (be )?found|does(n.t| not) exist|` +
    String.raw`no longer exists|can.?(no)?t be found)|\b(couldn.t|could not|` +
    String.raw`can.?(no)?t) find (that|the|this) page|^\W*(error|message|` +
    String.raw`detail)\W+not found\W*$`,
  "i",
);
const MISSING_PATH = /(^|\W)(404|not-?found)(\W|$)/i;

const LOGIN_TITLE = new RegExp(
  String.raw`^((please )?(sign|log)[ -]?(in|on)( (to|with|required)\b.*)?|(authentication|` +
    "password|authorization) required|password protected|access denied|unauthorized|" +
    String.raw`forbidden)\W*$`,
  "i",
);
/** A login with no password has this on a button, under whatever title. */
const LOGIN_CHOICE = /\b(continue|(sign|log)[ -]?in) with\b/i;
const LOGIN_PATH =
  /\/(log|sign)[-_]?(in|on)\b|\/(sso|saml2?|oauth2?|authorize|auth|cdn-cgi\/access)\b/i;

const BOT_CHECK_TITLE = /^(just a moment|attention required|(vercel )?security checkpoint)\W*$/i;
const SCRIPT_SHELL = /^\W*loading\b[\w ]{0,20}\W*$|\b(enable|requires?) javascript/im;

export const leadsToLogin = (asked: URL, final: URL): boolean =>
  LOGIN_PATH.test(final.pathname) && !LOGIN_PATH.test(asked.pathname);

/** Whether an address is itself that of a site's login or error page. */
export const namesNotice = ({ pathname }: URL): boolean =>
  /\/(404|not-found|(log|sign)-?(in|up))(\.html|\/)?$/i.test(pathname);

function wasSentHome({ asked, final }: ServedPage): boolean {
  const path = asked.pathname.replace(/\/(index\.\w+)?$/, "");
  const isDeep = path.split("/").length > 2 || /\.(md|mdx|txt|xml)$/.test(path);
  return isDeep && final.origin === asked.origin && final.pathname === "/";
}

/** Why a page is not the docs that were asked for, and the fix, to follow its address. */
export function explainWrongPage(page: ServedPage): string | undefined {
  const { asked, final, content, html } = page;
  const prose = content
    .slice(0, 100_000)
    .replace(/\]\([^()\n]*\)/g, "]")
    .trim();
  const heading = /^#{1,6} +(.*)/m.exec(prose.slice(0, 2000))?.[1] ?? prose.slice(0, 100);
  // A title most often holds the site's name too.
  const titles = [heading.replace(/\[.?\]|[¶*]/g, ""), html?.title.slice(0, 200) ?? ""].flatMap(
    (title) => title.trim().split(/ [|·•–—-] /),
  );
  const isTitled = (pattern: RegExp): boolean => titles.some((title) => pattern.test(title));
  const isNotice = prose.length < NOTICE_LENGTH && !prose.includes("`");

  const isLogin = html
    ? html.asksForPassword ||
      (html.hasForm && prose.length < 300 && LOGIN_CHOICE.test(prose)) ||
      (isTitled(LOGIN_TITLE) && (html.hasForm || prose.length < 200))
    : isTitled(LOGIN_TITLE) && prose.length < 200;
  if ((isNotice && isLogin) || (leadsToLogin(asked, final) && !prose.includes("`"))) {
    return "is a login page. Use a public page, or a saved copy as a path source.";
  }
  const saysMissing =
    MISSING_PATH.test(final.pathname) ||
    isTitled(/^(404\W*)?page not found\W*$/i) ||
    (isTitled(MISSING_TITLE) && !prose.includes("```") && prose.length < 2 * NOTICE_LENGTH) ||
    (isNotice && prose.length < 300 && MISSING_WORDS.test(prose));
  if (saysMissing && !MISSING_PATH.test(asked.pathname))
    return 'is a "page not found" notice, though the server answered 200. Check the URL.';
  if (wasSentHome(page))
    return "redirects to the site's home page, as a missing page does. Check the URL.";
  if (!html) return undefined;
  if (/\/llms[\w.-]*\.txt$/i.test(asked.pathname))
    return "is an HTML page, not an llms.txt. Publish the file, or use its raw address.";
  if (isNotice && isTitled(BOT_CHECK_TITLE))
    return "is a check for bots. Let the user agent pickled through, or use a path source.";
  if (isNotice && prose.length < 200 && SCRIPT_SHELL.test(prose))
    return "has no text until its scripts run. Use a page whose text needs no JavaScript.";
  return undefined;
}
