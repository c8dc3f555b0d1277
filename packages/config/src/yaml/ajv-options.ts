/** What ajv must be compiled with for `schemaProblems` to word its errors. */
export const AJV_OPTIONS = {
  allErrors: true,
  verbose: true,
  strictTypes: false,
  // Editors read this keyword too.
  keywords: ["patternErrorMessage"],
};
