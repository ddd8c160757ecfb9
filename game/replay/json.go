package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// layOut writes JSON with a line for each value down to a depth, so that each
// input has one line, where json.Indent would give it seven.
func layOut[T file | reportFile](doc *T, depth int) []byte {
	compact, err := json.Marshal(doc)
	if err != nil {
		panic(fmt.Sprintf("replay: cannot encode: %v", err))
	}
	var out bytes.Buffer
	newLine := func(level int) {
		out.WriteByte('\n')
		out.Write(bytes.Repeat([]byte{' '}, level))
	}
	walkJSON(compact, func(c byte, level int, structural bool) bool {
		breaks := structural && level <= depth
		if breaks && (c == '}' || c == ']') {
			newLine(level - 1)
		}
		out.WriteByte(c)
		if breaks && (c == '{' || c == '[' || c == ',') {
			newLine(level)
		}
		return true
	})
	return append(out.Bytes(), '\n')
}

// walkJSON visits each byte of a text with how deep it is, and whether it lies
// outside every string, until visit returns false.
func walkJSON(text []byte, visit func(c byte, level int, structural bool) bool) {
	level, quoted, escaped := 0, false, false
	for _, c := range text {
		structural := !quoted && c != '"'
		switch {
		case escaped:
			escaped = false
		case quoted && c == '\\':
			escaped = true
		case c == '"':
			quoted = !quoted
		case structural && (c == '{' || c == '['):
			level++
		}
		if !visit(c, level, structural) {
			return
		}
		if structural && (c == '}' || c == ']') {
			level--
		}
	}
}

// vet refuses what would cost much to parse, before anything is built from it.
func vet(data []byte) (err error) {
	switch trimmed := bytes.TrimSpace(data); {
	case len(trimmed) == 0:
		return errors.New("it is empty")
	case trimmed[0] != '{':
		return errors.New("it is not a Bridgehead replay, which is JSON that starts with {")
	}
	values := 0
	walkJSON(data, func(c byte, level int, structural bool) bool {
		if structural && c == ',' {
			values++
		}
		if level > maxDepth {
			err = fmt.Errorf("it is nested more than %d deep, which no replay is", maxDepth)
		} else if values > maxValues {
			err = fmt.Errorf("it holds more than %d values, which no replay does", maxValues)
		}
		return err == nil
	})
	return err
}

func explainJSON(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte{'\n'}) }
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return fmt.Errorf("it is cut off after line %d; get the whole file again", line(syntax.Offset))
		}
		return fmt.Errorf("line %d is not valid JSON: %w", line(syntax.Offset), err)
	}
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return fmt.Errorf("line %d: %.60q cannot hold that %.40q", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return fmt.Errorf("it is damaged: %.200q", err.Error())
}
