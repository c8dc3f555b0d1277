const ALNUM = "[A-Za-z\\d]";
const HEX = "[a-f\\d]";
const BASE64 = "[A-Za-z\\d+/]";

/**
 * Tokens that secretlint's preset lacks, or knows at one length only, by their published shapes.
 */
const SHAPES: Record<string, string> = {
  "1password": "ops_eyJ[\\w+/=-]{100,2000}",
  age: "AGE-SECRET-KEY-1[A-Z\\d]{58}",
  airtable: `pat${ALNUM}{14}\\.${HEX}{64}`,
  alibaba: `LTAI${ALNUM}{12,20}\\b`,
  anthropic: "sk-ant-[a-z]{2,8}\\d\\d-[\\w-]{20,300}",
  atlassian: "AT[AC]TT3[\\w=-]{100,400}",
  aws: `ABSK${BASE64}{100,300}={0,2}`,
  azure: `(?<=AccountKey=)${BASE64}{86}==|[\\w~.]{3}\\dQ~[\\w~.-]{31,34}`,
  bitbucket: "ATBB\\w{28,40}|BBDC-[\\w+/]{40,50}",
  brevo: `xkeysib-${HEX}{64}-${ALNUM}{16}`,
  circleci: "CCI(?:PAT|PRJ)_\\w{50,80}",
  clojars: `CLOJARS_${HEX}{60}`,
  cloudflare: `cf(?:at|ut|k)_${ALNUM}{48}`,
  databricks: `dapi${HEX}{32}`,
  digitalocean: `do[opr]_v1_${HEX}{64}`,
  discord:
    "[MNO][\\w-]{23,27}\\.[\\w-]{6}\\.[\\w-]{27,40}|" +
    "discord(?:app)?\\.com/api/webhooks/\\d{10,20}/[\\w-]{60,80}",
  docker: "dckr_[op]at_[\\w-]{20,60}|SWM(?:TKN|KEY)-1-[\\w+/-]{40,100}",
  doppler: `dp\\.(?:pt|st|sa|ct|scim|audit)\\.(?:[\\w-]{1,40}\\.)?${ALNUM}{40,44}`,
  dropbox: "sl\\.(?:u\\.)?[\\w-]{130,2000}",
  dynatrace: "dt0[a-z]\\d\\d\\.\\w{24}\\.\\w{64}",
  facebook: "(?<![+/])(?:EAA|IGQV)[\\w-]{60,400}(?![\\w+/=])",
  figma: "figd_[\\w-]{40,60}",
  fly: "fo1_[\\w-]{43}|fm[12][ar]?_[\\w+/]{100,2000}",
  github: `gh[pousr]_${ALNUM}{36,255}|ghs_\\d+_eyJ[\\w.-]{50,2000}`,
  gitlab:
    "(?:gl(?:pat|ptt|dt|rtr?|wt|cbt|ft|ffct|oas|soat|imt|agent)-|GR1348941)[\\w.-]{19,300}\\w",
  google: "AIza[\\w-]{35}|GOCSPX-[\\w-]{28}|ya29\\.[\\w-]{40,2000}|1//0[\\w-]{40,200}",
  grafana: `glsa_${ALNUM}{32}_${HEX}{8}|(?:glc_|eyJrIjoi)${BASE64}{32,400}={0,2}`,
  groq: `gsk_${ALNUM}{48,56}\\b`,
  hashicorp: `hv[sbr]\\.[\\w-]{24,300}|${ALNUM}{14}\\.atlasv1\\.[\\w=-]{60,80}`,
  heroku: "HRKU-[\\w-]{36,70}",
  hubspot: "pat-(?:na|eu)\\d-[a-f\\d-]{36}",
  huggingface: `(?:hf|api_org)_${ALNUM}{34,40}\\b`,
  jfrog: `(?:AKCp|cmVmdGtu)${ALNUM}{50,80}`,
  jwt: "(?<!-)eyJ[\\w-]{10,1000}\\.eyJ[\\w-]{10,4000}\\.[\\w-]{20,1000}",
  langsmith: `lsv2_(?:pt|sk)_${HEX}{32}_${HEX}{10}`,
  llamaindex: "llx-[\\w-]{48}",
  mailchimp: `${HEX}{32}-us\\d\\d?\\b`,
  mailgun: `key-${HEX}{32}\\b`,
  mapbox: "sk\\.eyJ[\\w-]{40,300}\\.[\\w-]{20,30}",
  netlify: `nf[pcoub]_${ALNUM}{36}`,
  newrelic: "NR(?:AK|AA|II|IQ)-[\\w-]{27,42}",
  notion: `(?:ntn|secret)_${ALNUM}{43,50}`,
  nuget: "oy2[a-z\\d]{43}\\b",
  nvidia: "nvapi-[\\w-]{60,70}",
  openai: `sk-(?:(?:proj|svcacct|admin)-[\\w-]{20,300}|${ALNUM}{32,100}\\b)`,
  openrouter: `sk-or-v1-${HEX}{64}\\b`,
  perplexity: `pplx-${ALNUM}{40,60}`,
  pinecone: "pcsk_\\w{60,80}",
  planetscale: "pscale_(?:tkn|pw|oauth)_[\\w-]{32,64}",
  postman: `PMAK-${HEX}{24}-${HEX}{34}`,
  pulumi: `pul-${HEX}{40}`,
  pypi: "pypi-Ag[\\w-]{50,1000}",
  render: `rnd_${ALNUM}{28,32}\\b`,
  replicate: `r8_${ALNUM}{37}`,
  resend: `re_${ALNUM}{8}_${ALNUM}{24}\\b`,
  rubygems: `rubygems_${HEX}{48}`,
  sentry: "sntry[su]_[\\w+/=]{60,400}",
  slack: "x(?:app|ox[ebp])-\\d-[\\w-]{40,200}",
  sonar: `sq[uap]_${HEX}{40}`,
  sourcegraph: "sgp_\\w{40,60}",
  square: "sq0(?:atp|csp)-[\\w-]{22,50}",
  stripe: `(?:[sr]k_(?:live|test)|whsec)_${ALNUM}{20,200}`,
  supabase: `sbp_(?:v0_)?${HEX}{40}|sb_secret_[\\w-]{22,60}`,
  tailscale: `tskey-[a-z]{3,10}-${ALNUM}{8,20}-${ALNUM}{20,60}`,
  tavily: `tvly-(?:[a-z]{3,4}-)?${ALNUM}{32,60}`,
  telegram: "(?:bot)?\\d{8,10}:AA[\\w-]{32,33}",
  together: "tgp_v1_[\\w-]{43}",
  twilio: `SK[A-Fa-f\\d]{32}\\b`,
  vercel: `vc[kpiar]_${ALNUM}{24,80}`,
  xai: `xai-${ALNUM}{60,100}\\b`,
  // Many vendors name the kind of key between their own prefix and its random part.
  prefixed:
    `(?!pk_|pub)[a-z]{2,12}[_-](?:live|pat|sk|api|secret)[_-]` +
    `(?=[a-z]{0,99}[A-Z\\d])${ALNUM}{28,200}`,
};

export const VENDOR_PATTERNS: [kind: string, pattern: RegExp][] = Object.entries(SHAPES).map(
  ([kind, shape]) => [kind, new RegExp(`\\b(?:${shape})`, "g")],
);
