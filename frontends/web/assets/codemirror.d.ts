// The build makes codemirror.js from the system's CodeMirror (cmake/codemirror.cmake).
import CodeMirror from "codemirror";
import "codemirror/addon/edit/closebrackets";
import "codemirror/addon/edit/matchbrackets";
import "codemirror/addon/hint/show-hint";

export { CodeMirror };
