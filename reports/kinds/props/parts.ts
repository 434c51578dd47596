import { countVerdicts, type PropertyResult, type PropsDocument } from '../../../props/document.ts';

/** A document for each file, as a run of that file alone would have made it. */
export function partsOf(document: PropsDocument): PropsDocument[] {
  const { parts, files: _, ...shared } = document;
  if (!parts) return [document];
  return parts.map((part) => {
    const properties = document.properties.filter(({ file }) => file === part.file);
    const named = properties.map((property) => ({ ...property, name: nameInFile(property) }));
    return { ...shared, ...part, properties: named, ...countVerdicts(properties) };
  });
}

export function nameInFile({ name, file }: PropertyResult): string {
  return file === undefined ? name : name.slice(`${file} > `.length);
}
