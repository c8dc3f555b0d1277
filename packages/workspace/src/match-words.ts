/** Matches a whole text against any of a list of patterns, which white space separates. */
export const matchWords = (list: string, flags?: string): RegExp =>
  new RegExp(`^(${list.split(/\s+/).join("|")})$`, flags);
