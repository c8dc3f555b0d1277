export { type ErrorOptions, InputError, NotMeasuredError, PickledError } from "./errors.ts";
