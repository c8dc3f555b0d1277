import type { Diagnosis, ProjectUse, SourceDocument } from "../types.ts";
import { blameAgent, type DiagnoseTrialOptions, diagnoseTrial } from "./diagnose.ts";
import { indexSource, type SourceIndex } from "./source-index.ts";

export interface ProjectTrialOptions extends DiagnoseTrialOptions {
  /** The context's files: its instructions, its skills and its source. */
  documents: SourceDocument[];
  project: ProjectUse;
}

const indexes = new WeakMap<SourceDocument[], Map<string, SourceIndex>>();

/** Some of a context's files, indexed once for all of its trials. */
function indexPart(all: SourceDocument[], part: SourceDocument[]): SourceIndex {
  const known = indexes.get(all) ?? new Map<string, SourceIndex>();
  const key = JSON.stringify(part.map(({ file, text }) => [file, text.length]));
  const index = known.get(key) ?? indexSource(part);
  indexes.set(all, known.set(key, index));
  return index;
}

function listInstructions({ documents, project }: ProjectTrialOptions): SourceDocument[] {
  const { instructions, instructionsCutAtLine: cut } = project;
  const keep = (text: string): string =>
    cut === undefined ? text : text.split("\n", cut - 1).join("\n");
  return documents
    .filter(({ file }) => instructions.includes(file))
    .map((document) => ({ ...document, text: keep(document.text) }));
}

/** The causes in a `project` context, where some files are in the prompt and some are not. */
export function diagnoseProjectTrial(options: ProjectTrialOptions): Diagnosis[] {
  const { documents, project } = options;
  if (project.useIsHidden) {
    const toolCalls = [{ name: "", kind: "file", status: "unknown" }] as const;
    return diagnoseTrial({ ...options, toolCalls: [...toolCalls] });
  }
  const diagnoses = diagnoseTrial(options);
  if (diagnoses.length === 0) return diagnoses;
  const diagnosePart = (part: SourceDocument[]): Diagnosis[] =>
    part.length === 0
      ? []
      : diagnoseTrial({
          ...options,
          veto: undefined,
          mode: "inject",
          source: indexPart(documents, part),
        });
  const { skillsOffered, skillsLoaded = [] } = project;
  const inPrompt = diagnosePart(listInstructions(options));
  const inUnloaded = diagnosePart(
    documents.filter(
      ({ skill = "" }) => skillsOffered.includes(skill) && !skillsLoaded.includes(skill),
    ),
  );
  return diagnoses.map((diagnosis, at): Diagnosis => {
    if (diagnosis.toolCall !== undefined) return diagnosis;
    const [prompted, unloaded] = [inPrompt[at], inUnloaded[at]];
    if (prompted?.cause === "not-used")
      return { id: prompted.id, ...blameAgent(prompted, options) };
    if (prompted?.cause === "taught-by-source") return prompted;
    if (diagnosis.cause !== "not-retrieved" || unloaded?.cause !== "not-used") return diagnosis;
    const skill = documents.find(({ file }) => file === unloaded.file)?.skill;
    const { descriptionsHidden } = project;
    const advice = descriptionsHidden && { descriptionsHidden };
    return { ...unloaded, cause: "skill-not-loaded", skill, ...advice };
  });
}
