import type { OpenApiOptions } from "@pickled/api";
import { type Starter, type StarterOptions, writeStarter } from "@pickled/config/internal/starter";
import { InputError } from "@pickled/system";

/** What `initProject` takes. */
export type InitOptions = Omit<StarterOptions, "findApiProblem">;

async function findApiProblem(api: OpenApiOptions): Promise<InputError | undefined> {
  try {
    await (await import("@pickled/api")).openApi(api);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export const initProject = (options: InitOptions): Promise<Starter> =>
  writeStarter({ ...options, findApiProblem });
