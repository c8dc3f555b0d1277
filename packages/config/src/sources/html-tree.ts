import type { DefaultTreeAdapterTypes } from "parse5";

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.Node;

export const isElement = (node: Node): node is Element => "tagName" in node;

export const listChildren = (node: Node): Node[] => ("childNodes" in node ? node.childNodes : []);

export function readAttribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}

export function hasClass(element: Element, pattern: RegExp): boolean {
  const names = readAttribute(element, "class")?.split(/\s+/) ?? [];
  return names.some((name) => pattern.test(name));
}

/** The outermost elements below a node that pass a test. */
export function findElements(node: Node, test: (element: Element) => boolean): Element[] {
  return listChildren(node)
    .filter(isElement)
    .flatMap((child) => (test(child) ? child : findElements(child, test)));
}

export const findTags = (node: Node, tagName: string): Element[] =>
  findElements(node, (element) => element.tagName === tagName);

export function readText(node: Node): string {
  return "value" in node ? node.value : listChildren(node).map(readText).join("");
}

export function removeElements(node: Node, test: (element: Element) => boolean): void {
  if (!("childNodes" in node)) return;
  node.childNodes = node.childNodes.filter((child) => !(isElement(child) && test(child)));
  for (const child of node.childNodes) removeElements(child, test);
}
