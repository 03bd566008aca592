@echo off
rem Double-click to start Sidearm on Windows. The rest of the work is in bridge\launch.py.
setlocal
chcp 65001 >nul
pushd "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%USERPROFILE%\.sidearm\uv"
if exist bridge\launch.py goto unpacked
echo Extract the whole zip first. / Najpierw wypakuj cały plik zip. / Primeiro extraia o zip inteiro.
goto failed

:unpacked
where /q uv && goto launch
echo Sidearm needs uv, a free tool that fetches Python. Download it from astral.sh? [Y/N]
echo Sidearm potrzebuje uv, darmowego narzędzia, które pobiera Pythona. Pobrać je z astral.sh? [T/N]
echo O Sidearm precisa do uv, uma ferramenta gratuita que baixa o Python. Baixar de astral.sh? [S/N]
choice /c YTSN /n
if errorlevel 4 exit /b 1
if not errorlevel 1 exit /b 1
set "UV_UNMANAGED_INSTALL=%USERPROFILE%\.sidearm\uv"
rem The installer fails on the module path that PowerShell 7 leaves behind.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" || goto failed

:launch
rem The Store's Python redirects AppData, and a download into a folder that OneDrive syncs can fail.
if not defined UV_PYTHON_INSTALL_DIR set "UV_PYTHON_INSTALL_DIR=%LOCALAPPDATA%\sidearm-python"
uv run --managed-python --no-project --python ">=3.11,<3.14" python -m bridge.launch %* && exit /b 0

:failed
pause
exit /b 1
