// npm runs this when it installs Pickled from a git URL. It cannot build a pnpm workspace, so pnpm takes over.
import { execFileSync } from "node:child_process";

if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  // The caller's `--global` and `--prefix` arrive as npm_config_* and would redirect the nested install.
  const inherited =
    /^npm_config_(global|prefix|global_prefix|local_prefix|location|install_links|user_agent)$/i;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !inherited.test(name)),
  );
  for (const step of [
    ["install", "--frozen-lockfile"],
    ["run", "build:cli"],
  ]) {
    // Standard output belongs to npm: `npm pack` prints the tarball's name there.
    execFileSync("npx", ["-y", "pnpm@12", ...step], {
      env: { ...env, CI: "true" },
      stdio: ["ignore", 2, 2],
    });
  }
}
