import { BlockList, isIP } from "node:net";

const PRIVATE_RANGES = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"],
  ...["172.16.0.0/12", "192.168.0.0/16", "::/127", "fc00::/7", "fe80::/10"],
];
/** A name with no dot, or under an ending that no public registry serves. */
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

const nameFamily = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");

/** Whether a host is, by its spelling alone, out of reach of the public internet. */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|[\].]$/g, "");
  if (!isIP(host)) return PRIVATE_NAME.test(host);
  const ranges = new BlockList();
  for (const [network = "", bits] of PRIVATE_RANGES.map((range) => range.split("/")))
    ranges.addSubnet(network, Number(bits), nameFamily(network));
  return ranges.check(host, nameFamily(host));
}

export function isPrivateUrl(url: unknown): boolean {
  return typeof url === "string" && URL.canParse(url) && isPrivateHost(new URL(url).hostname);
}
