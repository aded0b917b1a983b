import { TemplateField } from '../code/code-field';
import type { Editor } from './editor';

export const shell: Editor = { Settings: () => <TemplateField path={['shell']} language="shell" /> };
