import { expect, test } from "vitest";
import { isPrivateUrl } from "../src/private-address.ts";

test.each([
  ...["localhost:3000", "docs.localhost", "127.1", "0.0.0.0", "[::1]", "[::ffff:10.0.0.1]"],
  ...["10.1.2.3", "172.31.0.1", "192.168.1.9", "100.100.1.1", "[fd00::1]", "docs", "mac.local."],
])("%s is private", (host) => expect(isPrivateUrl(`http://${host}/a`)).toBe(true));

test.each(["example.com", "172.32.0.1", "192.0.2.1", "[2001:db8::1]", "10.example.com"])(
  "%s is not",
  (host) => expect(isPrivateUrl(`https://${host}/`)).toBe(false),
);
