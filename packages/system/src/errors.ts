/** What every Pickled error is made from. */
export interface ErrorOptions {
  /** A stable name for the kind of fault, such as `file-not-found`. The list may grow. */
  code: string;
  /** Where, what, and how to fix it, in Pickled's own words. */
  message: string;
  /** Quoted text, such as a server's reply. It may be private, so CI-safe output leaves it out. */
  detail?: string;
  cause?: unknown;
}

/** A fault that Pickled expected and can explain. It is shown without a stack trace. */
export class PickledError extends Error {
  readonly code: string;
  readonly detail: string | undefined;

  constructor({ code, message, detail, cause }: ErrorOptions) {
    super(message, cause === undefined ? undefined : { cause });
    this.name = new.target.name;
    this.code = code;
    this.detail = detail;
  }
}

/** A flag, config or input file is wrong, or a cap refused the run. The CLI exits 2. */
export class InputError extends PickledError {}

/** The input was sound, but the result could not be measured. The CLI exits 3. */
export class NotMeasuredError extends PickledError {}

export function getMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a failed system call. */
export function getErrno(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const ERRNO_WORDS: Record<string, string> = {
  ENOENT: "it does not exist",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on file size",
  ELOOP: "its links form a loop",
};

/** Why a file operation failed, as a clause that holds no path. */
export function describeFileError(error: unknown): string {
  const errno = getErrno(error);
  return errno === undefined
    ? getMessage(error)
    : (ERRNO_WORDS[errno] ?? `the system reported ${errno}`);
}
