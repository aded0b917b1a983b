import { createReadStream } from 'node:fs';
import { taskFileJsonSchema } from '@daywheel/core/definition/json-schema';
import { Controller, Get, Header, Headers, StreamableFile } from '@nestjs/common';
import { OutsideApi } from '../http/endpoint';
import { describeApi } from './openapi';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Daywheel API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/api/docs/swagger-ui-bundle.js"></script>
<script src="/api/docs/start.js"></script>`;

@Controller('api')
export class DocsController {
  private document: object | undefined;

  /** A page for a browser, and the document itself for anything else. */
  @Get('docs')
  @OutsideApi('open')
  @Header('vary', 'accept')
  docs(@Headers('accept') accept = ''): object {
    return accept.includes('text/html')
      ? new StreamableFile(Buffer.from(PAGE), { type: 'text/html' })
      : this.json();
  }

  @Get('docs-json')
  @OutsideApi('open')
  json(): object {
    return (this.document ??= describeApi());
  }

  @Get('task-file.schema.json')
  @OutsideApi('open')
  taskFileSchema(): object {
    return taskFileJsonSchema();
  }

  @Get('docs/start.js')
  @OutsideApi('open')
  @Header('content-type', 'text/javascript')
  start(): string {
    return "SwaggerUIBundle({ url: '/api/docs-json', dom_id: '#docs', validatorUrl: null });";
  }

  @Get('docs/swagger-ui-bundle.js')
  @OutsideApi('open')
  script(): StreamableFile {
    return swaggerFile('swagger-ui-bundle.js', 'text/javascript');
  }

  @Get('docs/swagger-ui.css')
  @OutsideApi('open')
  styles(): StreamableFile {
    return swaggerFile('swagger-ui.css', 'text/css');
  }
}

function swaggerFile(name: string, type: string): StreamableFile {
  const path = require.resolve(`swagger-ui-dist/${name}`);
  return new StreamableFile(createReadStream(path), { type: `${type}; charset=utf-8` });
}
