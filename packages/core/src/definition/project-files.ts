export interface ProjectFile {
  content: Uint8Array;
  executable: boolean;
}
export type ProjectFiles = Map<string, ProjectFile>;
