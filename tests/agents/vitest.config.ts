import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  ssr: { resolve: { conditions: ["pickled-source"] } },
  test: { include: ["*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
