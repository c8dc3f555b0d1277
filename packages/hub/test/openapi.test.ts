import { expect, test } from "vitest";
import { createApp } from "../src/server/app.ts";
import { withDefaults } from "../src/server/limits.ts";
import { openApiDocument } from "../src/server/openapi.ts";

test("the OpenAPI document lists every route and no other", () => {
  const { routes } = createApp({ limits: withDefaults() });
  const served = routes.map(
    ({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, "{$1}")}`,
  );
  const documented = Object.entries(openApiDocument("1").paths).flatMap(([path, item]) =>
    Object.keys(item).flatMap((method) => (method === "parameters" ? [] : `${method} ${path}`)),
  );
  expect(new Set(documented)).toEqual(new Set(served));
});
