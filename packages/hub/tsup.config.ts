import { defineConfig, type Options } from "tsup";
import library from "../../tsup.library.ts";

export default defineConfig({
  ...(library as Options),
  entry: { index: "src/index.ts", internal: "src/internal.ts", "hub-worker": "src/hub-worker.ts" },
});
