import { sign, verify } from "node:crypto";
import { isRecord } from "@pickled/system/internal";
import type { PublicKey, SigningKey } from "./keys.ts";

/** A DSSE envelope around an in-toto statement. */
export interface Manifest {
  payloadType: string;
  /** The statement's JSON, in base64. */
  payload: string;
  signatures: { keyid?: string; sig: string }[];
}

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** DSSE's pre-authentication encoding: the bytes that are signed. */
function encodeForSigning(payloadType: string, payload: Buffer): Buffer {
  const head = `DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${payload.length} `;
  return Buffer.concat([Buffer.from(head), payload]);
}

/** Node skips stray characters and spare bits in base64, so an edited manifest could pass. */
function decodeExactly(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, "base64");
  return text === bytes.toString("base64") || text === bytes.toString("base64url")
    ? bytes
    : undefined;
}

function isSignature(value: unknown): boolean {
  if (!isRecord(value) || typeof value.sig !== "string") return false;
  return Object.entries(value).every(
    ([name, text]) => ["keyid", "sig"].includes(name) && typeof text === "string",
  );
}

export function isManifest(value: unknown): value is Manifest {
  if (
    !isRecord(value) ||
    typeof value.payloadType !== "string" ||
    typeof value.payload !== "string"
  )
    return false;
  return Array.isArray(value.signatures) && value.signatures.every(isSignature);
}

export function seal(payload: Buffer, key: SigningKey): Manifest {
  const sig = sign(null, encodeForSigning(PAYLOAD_TYPE, payload), key.object).toString("base64");
  const signatures = [{ keyid: key.publicKey.id, sig }];
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures };
}

/** The payload, only where this key has signed it as an in-toto statement. */
export function unseal(
  manifest: Manifest,
  key: PublicKey,
): { payload: Buffer } | { problem: string } {
  if (manifest.signatures.length === 0) return { problem: "The manifest has no signature." };
  const byThisKey = manifest.signatures.filter(({ keyid }) => !keyid || keyid === key.id);
  if (byThisKey.length === 0) {
    const named = manifest.signatures[0]?.keyid?.slice(0, 64);
    return {
      problem: `The signature is not by this key: the manifest names key ${named}, and this is ${key.id}.`,
    };
  }
  const payload = decodeExactly(manifest.payload);
  const holds = ({ sig }: { sig: string }): boolean => {
    const signature = decodeExactly(sig);
    if (!payload || !signature) return false;
    return verify(null, encodeForSigning(manifest.payloadType, payload), key.object, signature);
  };
  if (!payload || !byThisKey.some(holds)) {
    return {
      problem: "The signature does not hold: the manifest was changed, or another key signed it.",
    };
  }
  return manifest.payloadType === PAYLOAD_TYPE
    ? { payload }
    : { problem: "What was signed is no in-toto statement." };
}
