import type { Cues, Matcher } from "@pickled/scoring";
import schema from "../../schema.json" with { type: "json" };
import type {
  AgentSpec,
  ApiSpec,
  AuditSettings,
  BuildSpec,
  Config,
  ContextSpec,
  McpServerSpec,
  QuestionSpec,
  SourceSpec,
  StatementSpec,
  TaskSpec,
  VerifierCommand,
} from "../types.ts";

type Optional<Type, Keys extends keyof Type> = Omit<Type, Keys> & Partial<Pick<Type, Keys>>;

type WrittenSource = { historical?: string[]; maxBytes?: number } & (
  | { path: string }
  | { url: string; timeout?: number; follow?: boolean; exclude?: string[] }
  | { codebase: string; exclude?: string[] }
);
type WrittenServer =
  | { url: string; headers?: Record<string, string> }
  | { command: string; args?: string[]; env?: Record<string, string> };
type WrittenContext = Omit<ContextSpec, "id" | "servers" | "source"> & {
  source?: string | string[];
  servers?: Record<string, WrittenServer>;
  instructions?: string;
  skills?: string[];
};
type WrittenCommand = Optional<VerifierCommand, "name" | "timeout">;
type WrittenTask = Optional<TaskSpec, "agents" | "contexts" | "trials" | "tags">;
type WrittenQuestion = WrittenTask &
  Optional<Pick<QuestionSpec, "question" | "expects" | "rejects">, "expects" | "rejects"> & {
    examples?: Partial<QuestionSpec["examples"]>;
  };
type WrittenBuild = WrittenTask &
  Optional<Pick<BuildSpec, "goal" | "requires" | "referenceSolution">, "requires"> & {
    workspace: Optional<BuildSpec["workspace"], "setup" | "timeout">;
    verifier: Partial<Pick<BuildSpec["verifier"], "protect" | "allow" | "hidden" | "report">> & {
      failToPass: WrittenCommand[];
      passToPass?: WrittenCommand[];
      timeout?: number;
    };
  };

/** A config that has passed the schema, as its author wrote it. */
export interface WrittenConfig
  extends Optional<Pick<Config, "product" | "thresholds">, "thresholds"> {
  matcher?: Matcher;
  cues?: Cues;
  api?: Optional<ApiSpec, "deprecated">;
  sources?: Record<string, WrittenSource>;
  agents: Record<string, Omit<AgentSpec, "id">>;
  contexts: Record<string, WrittenContext>;
  facts?: Record<string, StatementSpec>;
  misstatements?: Record<string, StatementSpec>;
  defaults?: Pick<WrittenTask, "agents" | "contexts" | "trials">;
  questions?: WrittenQuestion[];
  builds?: WrittenBuild[];
  audit?: Partial<AuditSettings>;
}

const { source: SOURCE, build: BUILD } = schema.definitions;

export const DEFAULT_FETCH_SECONDS: number = SOURCE.properties.timeout.default;

const unique = (names: string[] = []): string[] => [...new Set(names)];

/**
 * The result has no prototype, so that an id such as `constructor` finds only what was declared.
 */
function mapRecord<From, To>(
  record: Record<string, From> | undefined,
  map: (value: From, id: string) => To,
): Record<string, To> {
  const mapped: Record<string, To> = Object.create(null);
  for (const [id, value] of Object.entries(record ?? {})) mapped[id] = map(value, id);
  return mapped;
}

function toSource(source: WrittenSource, id: string): SourceSpec {
  const { historical, maxBytes = SOURCE.properties.maxBytes.default } = source;
  const common = { id, maxBytes, ...(historical && { historical }) };
  if ("path" in source) return { ...common, kind: "path", path: source.path };
  if ("url" in source) return { ...source, ...common, kind: "url" };
  return { ...common, kind: "codebase", glob: source.codebase, exclude: source.exclude ?? [] };
}

function toServer(server: WrittenServer): McpServerSpec {
  return "url" in server ? { headers: {}, ...server } : { args: [], env: {}, ...server };
}

/** The id of one source that stands for all of these. */
function joinSources(names: string[], sources: Config["sources"]): string {
  const ids = unique(names);
  const id = ids.join(" + ");
  sources[id] ??= { id, maxBytes: SOURCE.properties.maxBytes.default, kind: "list", sources: ids };
  return id;
}

/**
 * A `project` context's files become a source, so that they are read, hashed and compared as one.
 */
function toContext(written: WrittenContext, id: string, sources: Config["sources"]): ContextSpec {
  const { instructions, skills = [], source: names, ...rest } = written;
  const context = { ...rest, ...(names && { source: joinSources([names].flat(), sources) }) };
  if (context.mode === "project" && (instructions ?? skills[0] ?? context.source) !== undefined) {
    const { source } = context;
    context.source = `context:${id}`;
    const common = { id: context.source, maxBytes: SOURCE.properties.maxBytes.default };
    sources[context.source] = { ...common, kind: "project", instructions, skills, source };
  }
  const servers = context.mode === "mcp" ? { servers: mapRecord(context.servers, toServer) } : {};
  return { id, ...context, ...servers } as ContextSpec;
}

function toTask({ id, agents, contexts, trials = 1, tags, harnesses }: WrittenTask): TaskSpec {
  return {
    ...(harnesses && { harnesses: unique(harnesses) }),
    id,
    agents: unique(agents),
    contexts: unique(contexts),
    trials,
    tags: unique(tags),
  };
}

function toQuestion(written: WrittenQuestion): QuestionSpec {
  const { question, expects, rejects, examples: { pass = [], fail = [] } = {} } = written;
  return {
    ...toTask(written),
    question,
    expects: unique(expects),
    rejects: unique(rejects),
    examples: { pass, fail },
  };
}

function toBuild(written: WrittenBuild): BuildSpec {
  const { goal, requires, workspace, referenceSolution } = written;
  const {
    failToPass,
    passToPass = [],
    timeout = BUILD.properties.verifier.properties.timeout.default,
    ...guard
  } = written.verifier;
  const toCommand = (command: WrittenCommand): VerifierCommand => ({
    name: command.run,
    timeout,
    ...command,
  });
  return {
    ...toTask(written),
    goal,
    requires: unique(requires),
    workspace: {
      setup: [],
      timeout: BUILD.properties.workspace.properties.timeout.default,
      ...workspace,
    },
    verifier: {
      failToPass: failToPass.map(toCommand),
      passToPass: passToPass.map(toCommand),
      protect: [],
      allow: [],
      ...guard,
    },
    ...(referenceSolution && { referenceSolution }),
  };
}

export function withDefaults(written: WrittenConfig): Config {
  const sources = mapRecord(written.sources, toSource);
  return {
    product: written.product,
    matcher: written.matcher ?? (schema.properties.matcher.default as Matcher),
    ...(written.cues && { cues: written.cues }),
    sources,
    agents: mapRecord(written.agents, (agent, id) => ({ id, ...agent })),
    contexts: mapRecord(written.contexts, (context, id) => toContext(context, id, sources)),
    facts: mapRecord(written.facts, (fact) => fact),
    misstatements: mapRecord(written.misstatements, (misstatement) => misstatement),
    questions: (written.questions ?? []).map((one) => toQuestion({ ...written.defaults, ...one })),
    builds: (written.builds ?? []).map((one) => toBuild({ ...written.defaults, ...one })),
    thresholds: written.thresholds ?? {},
    ...(written.api && { api: { deprecated: "warn", ...written.api } }),
    audit: { ignore: [], ignoreRules: [], ignoreRefs: [], budgets: {}, ...written.audit },
  };
}
