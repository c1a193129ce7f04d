package sidecar

import (
	"fmt"
	"os"
	"path"
	"strings"
)

const shotSuffix = ".jpg"

func shotPath(name string) string { return shotFolder + "/" + fileName(name, name) + shotSuffix }

// SaveShot stores a screenshot under any name, and returns what Shot.File should hold.
func (s *Store) SaveShot(name string, jpeg []byte) (file string, err error) {
	file = shotPath(name)
	if len(jpeg) > maxFileBytes {
		return "", fmt.Errorf("cannot write %s: %s", s.path(file), overLimit(maxFileBytes))
	}
	if err := s.write(file, jpeg); err != nil {
		return "", err
	}
	return file, nil
}

// Shot returns the file of the screenshot that was saved under a name.
func (s *Store) Shot(name string) (file string, ok bool) {
	file = shotPath(name)
	if _, err := os.Stat(s.path(file)); err != nil {
		return "", false
	}
	return file, true
}

// ReadShot returns the image that a Shot.File names. It reads nothing but the sidecar's screenshots.
func (s *Store) ReadShot(file string) ([]byte, error) {
	if folder, name := path.Split(file); folder != shotFolder+"/" || !strings.HasSuffix(name, shotSuffix) || strings.ContainsAny(name, `\:`) {
		return nil, fmt.Errorf("%.200q is not a screenshot of the sidecar", file)
	}
	return s.read(file, maxFileBytes)
}

// shots returns the files of the event's screenshots.
func (e Event) shots() []string {
	var files []string
	for _, shot := range []*Shot{e.Before, e.After} {
		if shot != nil {
			files = append(files, shot.File)
		}
	}
	return files
}
