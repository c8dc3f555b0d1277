import { defineConfig, type Options } from "tsup";
import library from "../../tsup.library.ts";
import { precompileValidator } from "./scripts/precompile-validator.ts";

export default defineConfig({
  ...(library as Options),
  // The last two are entries of their own, so that only `init` and `migrate` pay for loading them.
  entry: [
    "src/index.ts",
    "src/internal.ts",
    "src/starter/write-starter.ts",
    "src/migrate/migrate.ts",
  ],
  esbuildPlugins: [precompileValidator],
});
