// Builds swap this module for a validator that only says yes or no, and is a fraction of the size
// to load.
export { validate } from "./schema-errors.ts";
