// The window's floor: Electron, with an empty page that says when it has been drawn.
const { app, BrowserWindow } = require('electron');

const PAGE = `<script>requestAnimationFrame(() => setTimeout(() => performance.mark('usable')))</script>`;

app.setPath('userData', process.env.DOGEAR_DATA_DIR);
app.whenReady().then(() => new BrowserWindow({ width: 1200, height: 780 }).loadURL(`data:text/html,${PAGE}`));
