import manifest from "../package.json" with { type: "json" };

/** All of Pickled's packages share one version. */
export const PICKLED_VERSION: string = manifest.version;
