import { App, Typography } from 'antd';
import { useTerms } from '../../i18n/terms';
import { useMessages } from './messages';

/** Shows a new token or password, which the server will not give again. */
export function useShowOnce(): (title: string, value: string | null) => void {
  const t = useMessages();
  const terms = useTerms();
  const { modal } = App.useApp();
  return (title, value) => {
    if (value === null) return;
    modal.success({
      title,
      width: 560,
      okText: terms.close,
      content: (
        <>
          <p>{t.shownOnce}</p>
          <Typography.Text code copyable>
            {value}
          </Typography.Text>
        </>
      ),
    });
  };
}
