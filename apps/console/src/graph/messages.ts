import { defineMessages } from '../i18n/messages';

export const useMessages = defineMessages({
  en: {
    expand: (name: string) => `Show the neighbours of ${name}`,
    unfold: (name: string) => `Show the tasks of ${name}`,
    controls: {
      'controls.zoomIn.ariaLabel': 'Zoom in',
      'controls.zoomOut.ariaLabel': 'Zoom out',
      'controls.fitView.ariaLabel': 'Fit to view',
      'minimap.ariaLabel': 'Overview',
    },
  },
  zh: {
    expand: (name) => `展开 ${name} 的上下游`,
    unfold: (name) => `展开 ${name} 中的任务`,
    controls: {
      'controls.zoomIn.ariaLabel': '放大',
      'controls.zoomOut.ariaLabel': '缩小',
      'controls.fitView.ariaLabel': '适应画布',
      'minimap.ariaLabel': '缩略图',
    },
  },
});
