; The installer, for the current user alone. build_installer.py defines the names in capitals that are not defined here.

Target ${TARGET}
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user
Name "entropy-gui"
BrandingText "entropy-gui ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\entropy-gui"

!define WINDOW "$INSTDIR\entropy-gui-window.exe"
!define SHORTCUT "$SMPROGRAMS\entropy-gui.lnk"
!define CLASSES "Software\Classes"
!define FILE_TYPE "entropy-gui.sandbox"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\entropy-gui"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WORK_IS_KEPT)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString WELCOME ${LANG_ENGLISH} "entropy-gui is a sandbox for splitting data.$\n$\nIt is installed for you alone, and needs neither administrator rights nor a network."
LangString WELCOME ${LANG_SIMPCHINESE} "entropy-gui 是一个划分数据的沙盒。$\n$\n它只为当前用户安装，不需要管理员权限，也不需要联网。"
LangString WORK_IS_KEPT ${LANG_ENGLISH} "entropy-gui will be removed. Your saved files, your settings and your progress in the lessons are kept."
LangString WORK_IS_KEPT ${LANG_SIMPCHINESE} "即将卸载 entropy-gui。你保存的文件、设置和课程进度都会保留。"
LangString STILL_OPEN ${LANG_ENGLISH} "entropy-gui is still open. Close it, then try again."
LangString STILL_OPEN ${LANG_SIMPCHINESE} "entropy-gui 仍在运行。请先关闭它，然后重试。"
LangString SANDBOX ${LANG_ENGLISH} "entropy-gui sandbox"
LangString SANDBOX ${LANG_SIMPCHINESE} "entropy-gui 沙盒"

; Windows lets nobody write to a program while it runs.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfCmd} MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDCANCEL ${||} Abort ${|}
    ${Loop}
!macroend

; By name, since the user may have saved files in the same folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\entropy-gui.exe"
    ${If} ${FileExists} "$INSTDIR\entropy-gui.exe"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
    Delete "${WINDOW}"
    Delete "$INSTDIR\entropy-gui.exe"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveProgram ; an earlier version's libraries must not mix with these
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; the shortcut's working folder, where Open and Save begin
    CreateShortcut "${SHORTCUT}" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.entropy" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(SANDBOX)"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${LISTING}" DisplayName "entropy-gui"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"

    ReadRegStr $0 HKCU "${CLASSES}\.entropy" ""
    ${If} $0 == "${FILE_TYPE}" ; another program may have taken the ending over
        DeleteRegKey HKCU "${CLASSES}\.entropy"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
