import { createPublicKey, generateKeyPairSync, verify } from "node:crypto";
import {
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@pickled/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  createKeyPair,
  createManifest,
  loadPublicKey,
  loadSigningKey,
  openManifest,
  renderVerification,
  signReceipt,
  toSubject,
  verifyManifest,
  writeManifest,
} from "../src/signing/index.ts";

async function makeKeys() {
  const files = await createKeyPair({ path: makeFolder() });
  return {
    ...files,
    key: await loadSigningKey({ path: files.privatePath }),
    publicKey: await loadPublicKey({ path: files.publicPath }),
  };
}

async function signFiles(files, { claims = {}, onDisk = files } = {}) {
  const { key, publicKey } = await makeKeys();
  const folder = makeFolder(onDisk);
  const path = join(folder, "run.manifest.json");
  const subjects = Object.entries(files).map(([name, content]) => toSubject({ name, content }));
  const manifest = createManifest({ key, kind: "harness-run", subjects, claims, version: "1.2.3" });
  await writeManifest({ path, manifest });
  const check = (given) => verifyManifest({ path, key: publicKey, subjects: given });
  const statuses = async (given) => (await check(given)).subjects.map(({ status }) => status);
  return { folder, path, manifest, publicKey, check, statuses };
}

describe("keys", () => {
  test("the private key is private, and neither half is ever overwritten", async () => {
    const { privatePath, publicPath } = await makeKeys();
    expect(statSync(privatePath).mode & 0o777).toBe(0o600);
    const before = readFileSync(privatePath, "utf8");
    await expect(createKeyPair({ path: privatePath })).rejects.toThrow("never overwritten");
    expect(readFileSync(privatePath, "utf8")).toBe(before);

    rmSync(privatePath);
    await expect(createKeyPair({ path: privatePath })).rejects.toThrow(publicPath);
    expect(existsSync(privatePath)).toBe(false);
  });

  test("a key saved with a BOM and CRLF is the same key", async () => {
    const { privatePath, id } = await makeKeys();
    writeFileSync(
      privatePath,
      `\ufeff${readFileSync(privatePath, "utf8").replaceAll("\n", "\r\n")}`,
    );
    expect((await loadSigningKey({ path: privatePath })).publicKey.id).toBe(id);
  });

  test("the wrong half, another algorithm, other text and a pasted key are each named", async () => {
    const { privatePath, publicPath } = await makeKeys();
    const pem = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({
      type: "pkcs8",
      format: "pem",
    });
    const folder = makeFolder({ ec: pem, text: "hello" });
    await expect(loadSigningKey({ path: publicPath })).rejects.toThrow("is a public key");
    await expect(loadPublicKey({ path: privatePath })).rejects.toThrow("is a private key");
    await expect(loadSigningKey({ path: join(folder, "ec") })).rejects.toThrow("not Ed25519");
    await expect(loadSigningKey({ path: join(folder, "text") })).rejects.toThrow("pickled keygen");
    await expect(loadSigningKey({ path: pem })).rejects.toThrow(
      /^A key's text was given in place of its path/,
    );
  });
});

describe("a signed receipt", () => {
  const cell = (agent, more) => ({
    coord: { agent, context: "docs" },
    trials: [{ response: "private" }],
    ...more,
  });
  const receipt = {
    kind: "questions",
    status: "complete",
    threshold: 80,
    plan: {},
    summary: { total: 2, yes: 1, partial: 0, no: 0, errors: 1, score: 100 },
    questions: [
      {
        id: "café",
        cells: [cell("a", { verdict: "YES" }), cell("b", { verdict: "NO", error: "401" })],
      },
    ],
  };

  test("is a DSSE envelope around an in-toto statement, by the specifications' own recipe", async () => {
    const { key, publicPath, publicKey } = await makeKeys();
    const content = `${JSON.stringify(receipt)}\n`;
    const file = join(makeFolder({ "questions.json": content }), "questions.json");
    const path = await signReceipt({ key, receipt, file, content, version: "1.2.3" });
    expect(path).toBe(file.replace(".json", ".manifest.json"));

    const envelope = JSON.parse(readFileSync(path, "utf8"));
    const payload = Buffer.from(envelope.payload, "base64");
    const signed = Buffer.from(
      `DSSEv1 28 application/vnd.in-toto+json ${payload.length} ${payload}`,
    );
    const signature = Buffer.from(envelope.signatures[0].sig, "base64");
    expect(verify(null, signed, createPublicKey(readFileSync(publicPath)), signature)).toBe(true);
    expect(JSON.parse(payload.toString())).toMatchObject({
      _type: "https://in-toto.io/Statement/v1",
      subject: [{ name: "questions.json" }],
      predicate: {
        tool: { version: "1.2.3" },
        verdicts: [{ task: "café", verdict: "YES" }, { verdict: "ERROR" }],
      },
    });
    expect(payload.toString()).not.toContain("private");

    const verification = await verifyManifest({ path, key: publicKey });
    expect(renderVerification({ verification })).toContain(
      "complete · 100 / 100 · threshold 80 · 1 errored cell",
    );
  });
});

describe("verifying", () => {
  test("names each subject that differs or is missing", async () => {
    const { folder, check, statuses } = await signFiles({ a: "1\n", "in/b": "2", c: "3" });
    expect((await check()).verified).toBe(true);
    writeFiles(folder, { a: "1\r\n" });
    rmSync(join(folder, "c"));
    expect(await statuses()).toEqual(["differs", "matches", "missing"]);
    expect((await check()).verified).toBe(false);
  });

  test("a given file stands for one subject, and the others are still checked", async () => {
    const { folder, statuses } = await signFiles({ a: "1", b: "2" });
    const elsewhere = makeFolder({ other: "9", b: "1" });
    renameSync(join(folder, "a"), join(elsewhere, "moved"));
    expect(await statuses([join(elsewhere, "moved")])).toEqual(["matches", "matches"]);
    expect(await statuses([join(folder, "b")])).toEqual(["matches", "missing"]);
    expect(await statuses([join(elsewhere, "other")])).toEqual(["unbound", "missing", "matches"]);
    expect(await statuses([join(elsewhere, "b")])).toEqual(["differs", "missing"]);
  });

  test("no name or link leads out of the manifest's folder", async () => {
    const outside = makeFolder({ file: "x" });
    const names = {
      [join(outside, "file")]: "x",
      [`../${outside.split("/").at(-1)}/file`]: "x",
      "link/file": "x",
    };
    const { folder, statuses } = await signFiles(names, { onDisk: {} });
    symlinkSync(outside, join(folder, "link"));
    expect(await statuses()).toEqual(["outside", "outside", "outside"]);
  });

  test("another key, no signature and no subject do not hold", async () => {
    const { manifest, publicKey } = await signFiles({ a: "1" });
    expect(openManifest({ manifest, key: (await makeKeys()).publicKey }).problem).toContain(
      "not by this key",
    );
    expect(
      openManifest({ manifest: { ...manifest, signatures: [] }, key: publicKey }).problem,
    ).toContain("no signature");
    expect((await (await signFiles({})).check()).verified).toBe(false);
  });

  test("a newer manifest is refused by name", async () => {
    const { check } = await signFiles({ a: "1" }, { claims: { manifestVersion: 2 } });
    await expect(check()).rejects.toThrow("manifestVersion 2");
  });

  test("no change to one character of a manifest passes", async () => {
    const { manifest, publicKey } = await signFiles({ a: "1" });
    const text = JSON.stringify(manifest);
    const letters = fc.constantFrom(..."ABQgw019+/= x");
    fc.assert(
      fc.property(fc.nat(text.length - 1), letters, (at, letter) => {
        fc.pre(text[at] !== letter);
        let edited: unknown;
        try {
          edited = JSON.parse(text.slice(0, at) + letter + text.slice(at + 1));
        } catch {
          fc.pre(false);
        }
        expect(openManifest({ manifest: edited, key: publicKey })).toHaveProperty("problem");
      }),
      { seed: 8, numRuns: 2000 },
    );
  });
});
