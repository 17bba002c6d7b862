@echo off
rem Runs Contrail from this checkout, building it first if its sources are newer than the build.
setlocal
set "ROOT=%~dp0"
set "JDK="
for %%D in ("%JAVA_HOME%") do call :consider "%%~D"
for /d %%D in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%ProgramFiles%\Zulu\*" "%USERPROFILE%\.jdks\*") do call :consider "%%~D"
if not defined JDK (
    echo contrail: install JDK 25, for example Eclipse Temurin 25, or point JAVA_HOME at one. 1>&2
    exit /b 2
)
set "JAVA_HOME=%JDK%"

powershell -NoProfile -Command "Set-Location -LiteralPath $env:ROOT; $b = Get-Item app\target\built -ErrorAction SilentlyContinue; if (-not $b -or (@(Get-ChildItem app\src,icons\src,importers\src,model\src,views\src -Recurse -File) + @(Get-Item pom.xml,*\pom.xml) | Where-Object LastWriteTime -gt $b.LastWriteTime)) { exit 1 }"
if errorlevel 1 (
    echo contrail: building; the first time takes a minute or two. 1>&2
    call mvn -B -q -f "%ROOT%pom.xml" -pl app -am package 1>&2 || exit /b 2
    echo built>"%ROOT%app\target\built"
)

"%JDK%\bin\java" "@%ROOT%app\src\main\launch\jvm.options" -XX:+UseParallelGC %JAVA_OPTS% --module-path "%ROOT%app\target\javafx" -cp "%ROOT%app\target\lib\*" contrail.app.Main %*
exit /b %ERRORLEVEL%

:consider
if not defined JDK if exist "%~1\bin\javac.exe" findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%~1\release" >nul 2>&1 && set "JDK=%~1"
exit /b 0
