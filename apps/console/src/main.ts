// Only this much runs before the page's code is asked for, so that it arrives together with the frame's.
import { preloadPage } from './app/pages';
import { pagePath } from './environment';

preloadPage(pagePath(), location.search);
void import('./app/start');
