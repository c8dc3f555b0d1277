export type { Manifest } from "./envelope.ts";
export {
  createKeyPair,
  type KeyFiles,
  loadPublicKey,
  loadSigningKey,
  type PublicKey,
  parsePublicKey,
  type SigningKey,
} from "./keys.ts";
export { renderVerification } from "./render.ts";
export {
  locateManifest,
  type SignReceiptOptions,
  signReceipt,
  writeManifest,
} from "./sign.ts";
export {
  createManifest,
  type ManifestOptions,
  openManifest,
  type Predicate,
  type Statement,
  type Subject,
  toSubject,
} from "./statement.ts";
export {
  nameWithin,
  type SubjectCheck,
  type Verification,
  type VerifyOptions,
  verifyManifest,
} from "./verify.ts";
