import { defineConfig } from "tsup";

/** How every library is built. Splitting keeps one copy of what the two entries share. */
export default defineConfig({
  entry: ["src/index.ts", "src/internal.ts"],
  format: "esm",
  target: "node20",
  splitting: true,
  dts: true,
  clean: true,
  silent: true,
});
