// Loads the built CLI's hub over loopback. Run it with: pnpm build:cli && node bench/hub.mjs
import { execFileSync, spawn } from "node:child_process";
import { createHash, createPublicKey, verify } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const RUNS = 1000;
const CLIENTS = 16;
const BIN =
  process.env.PICKLED_BIN ?? fileURLToPath(new URL("../apps/cli/dist/pickled.js", import.meta.url));
const data = mkdtempSync(join(tmpdir(), "pickled-hub-bench-"));

/** Keys are in sorted order, so that this text is the one that a manifest digests. Every fourth trace has a fault. */
function traceOf(run, turns) {
  const order = (turn) => `ORD-${run}-${1000 + turn}`;
  const indexes = [...Array(turns).keys()];
  return JSON.stringify({
    messages: indexes.flatMap((turn) => [
      { content: `Where is my order ${order(turn)}? It was due last week.`, role: "user" },
      {
        content: `Order ${order(turn)} left the warehouse and is on its way to you.`,
        role: "assistant",
      },
    ]),
    tool_calls: indexes.map((turn) => ({
      after_message: 2 * turn,
      arguments: { order_id: run % 4 === 3 && turn === 0 ? "ZZQ-77319" : order(turn) },
      name: "find_order",
      result: { note: "Packed and handed to the carrier. ".repeat(8), status: "shipped" },
    })),
  });
}

async function startHub(port = "0") {
  const child = spawn(process.execPath, [BIN, "hub", "serve", "--data", data, "--port", port], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  if (child.exitCode !== null) throw new Error("The hub did not start.");
  const stop = async () => {
    child.kill("SIGKILL");
    await once(child, "exit");
  };
  return { pid: child.pid, url: new URL(/http:\S+/.exec(String(line))[0]), stop };
}

function peakMiB(pid) {
  if (process.platform !== "linux") return "not measured";
  return `${Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024)} MiB`;
}

/** Asks until the hub answers with something other than 429, as it may be restarting. */
async function call(path, key, body) {
  for (const started = Date.now(); Date.now() - started < 60_000; ) {
    try {
      const headers = { authorization: `Bearer ${key}` };
      const response = await fetch(new URL(path, hub.url), {
        method: body ? "POST" : "GET",
        headers,
        body,
      });
      const json = await response.json();
      if (response.status !== 429) return json;
      await sleep(1000 * response.headers.get("retry-after"));
    } catch {
      await sleep(50);
    }
  }
  throw new Error("The hub stopped answering.");
}

/** True where the run ends with the right verdict, signed over the trace that was sent. */
async function grade(run, key, { turns = 10, onAccepted } = {}) {
  const trace = traceOf(run, turns);
  const { id } = await call("/v1/runs", key, `{"harness":"tool-use-stress","trace":${trace}}`);
  onAccepted?.();
  let result;
  do {
    await sleep(20);
    result = await call(`/v1/runs/${id}`, key);
  } while (result.status === "queued" || result.status === "running");
  if (result.status !== "completed") return false;

  const { payloadType, payload, signatures } = result.manifest;
  const statement = Buffer.from(payload, "base64");
  const signed = Buffer.from(
    `DSSEv1 ${payloadType.length} ${payloadType} ${statement.length} ${statement}`,
  );
  const bindsTrace = statement.includes(createHash("sha256").update(trace).digest("hex"));
  const isSigned = verify(null, signed, publicKey, Buffer.from(signatures[0].sig, "base64"));
  return isSigned && bindsTrace && result.report.passed === (run % 4 !== 3);
}

function percentile(times, share) {
  return `${Math.round(times.toSorted((left, right) => left - right)[Math.ceil(times.length * share) - 1])} ms`;
}

async function load(name, onAccepted) {
  const times = [];
  let next = 0;
  const started = performance.now();
  const client = async (key) => {
    for (let run = next++; run < RUNS; run = next++) {
      const sent = performance.now();
      if (await grade(run, key, { onAccepted: () => onAccepted?.(run) }))
        times.push(performance.now() - sent);
    }
  };
  await Promise.all(keys.map(client));
  const rate = Math.round(RUNS / ((performance.now() - started) / 1000));
  const latency = `median ${percentile(times, 0.5)}, p99 ${percentile(times, 0.99)}`;
  console.log(
    `| ${name} | ${RUNS - times.length} lost, ${rate} runs/s, ${latency}, peak memory ${peakMiB(hub.pid)} |`,
  );
  if (times.length < RUNS) process.exitCode = 1;
}

async function besideHeavyTrace() {
  const turns = 16_000;
  let finished = false;
  const heavyRun = grade(0, keys[0], { turns }).finally(() => {
    finished = true;
  });
  const started = performance.now();
  const times = [];
  while (!finished) {
    const sent = performance.now();
    if (!(await grade(0, keys[1 + (times.length % (CLIENTS - 1))]))) process.exitCode = 1;
    times.push(performance.now() - sent);
  }
  if (!(await heavyRun)) process.exitCode = 1;
  const heavy = `one ${(traceOf(0, turns).length / 2 ** 20).toFixed(1)} MiB trace`;
  const took = `${((performance.now() - started) / 1000).toFixed(1)} s`;
  console.log(
    `| small runs beside ${heavy} | it took ${took}; ${times.length} others: median ${percentile(times, 0.5)}, slowest ${percentile(times, 1)} |`,
  );
}

const createKey = (index) =>
  execFileSync(process.execPath, [BIN, "hub", "key", "create", `client-${index}`, "--data", data], {
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
const keys = [...Array(CLIENTS).keys()].map(createKey);
let hub = await startHub();
const publicKey = createPublicKey(readFileSync(join(data, "signing.key.pub")));

try {
  console.log(
    `${availableParallelism()} cores (${cpus()[0].model}), Node ${process.version}, traces of ${traceOf(0, 10).length} bytes\n`,
  );
  console.log("| case | result |\n| --- | --- |");
  await load(`${RUNS} runs from ${CLIENTS} clients`);
  await besideHeavyTrace();
  await load(`${RUNS} runs again, with a SIGKILL and a restart half way`, async (run) => {
    if (run !== RUNS / 2) return;
    await hub.stop();
    hub = await startHub(hub.url.port);
  });
} finally {
  await hub.stop();
  rmSync(data, { recursive: true, force: true });
}
