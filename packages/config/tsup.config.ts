import { defineConfig, type Options } from "tsup";
import library from "../../tsup.library.ts";
import { precompileValidator } from "./scripts/precompile-validator.ts";

export default defineConfig({
  ...(library as Options),
  // The last three are entries of their own, so that a command loads only what it needs.
  entry: [
    "src/index.ts",
    "src/internal.ts",
    "src/providers.ts",
    "src/starter/write-starter.ts",
    "src/migrate/migrate.ts",
  ],
  esbuildPlugins: [precompileValidator],
});
