import { defineConfig } from "vitest/config";
import { projects } from "./vitest.workspace.ts";

export default defineConfig({
  // Packages see each other's source, so only the CLI needs a build before a test run.
  ssr: { resolve: { conditions: ["pickled-source"] } },
  test: { projects, maxWorkers: "100%", testTimeout: 120_000, hookTimeout: 120_000 },
});
