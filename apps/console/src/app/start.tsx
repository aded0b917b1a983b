import '@fontsource-variable/inter/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import 'antd/dist/antd.css';
import { basename, pagePath } from '../environment';
import './global.css';
import { queryClient } from '../api/client';
import { prefetchTable } from '../features/tables/table-reads';
import { prefetchTrends } from '../features/trends/trend-reads';
import { Appearance } from './appearance';
import { routes } from './routes';
import { prefetchSession } from './signed-in';

prefetchSession();
void prefetchTable(pagePath(), location.search);
prefetchTrends(pagePath(), location.search);
const router = createBrowserRouter(routes, { basename });

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Appearance>
        <RouterProvider router={router} />
      </Appearance>
    </QueryClientProvider>
  </StrictMode>,
);
