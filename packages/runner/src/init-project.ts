import { type Starter, type StarterOptions, writeStarter } from "@pickled/config/internal/starter";
import { InputError } from "@pickled/system";

/** What `initProject` takes. */
export type InitOptions = Omit<StarterOptions, "findApiProblem">;

async function findApiProblem(dir: string, name: string): Promise<string | undefined> {
  try {
    await (await import("@pickled/api")).openApi({ dir, packages: [name] });
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

export const initProject = (options: InitOptions): Promise<Starter> =>
  writeStarter({ ...options, findApiProblem });
