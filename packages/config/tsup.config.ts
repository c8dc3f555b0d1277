import { defineConfig, type Options } from "tsup";
import library from "../../tsup.library.ts";
import { precompileValidator } from "./scripts/precompile-validator.ts";

export default defineConfig({ ...(library as Options), esbuildPlugins: [precompileValidator] });
