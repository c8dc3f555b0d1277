export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const jsonLines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
