package backend

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/geoplan/geoplan/plan"
)

// Timeout reads a length of time from an environment variable, and gives usual if that is unset.
// Anything but a time of least or more is an error.
func Timeout(variable string, usual, least time.Duration) (time.Duration, error) {
	timeout, err := time.ParseDuration(cmp.Or(os.Getenv(variable), usual.String()))
	if err != nil || timeout < least {
		return 0, plan.Errorf(plan.CodeBadParam, "%s is not a length of time", variable).WithHint("Write it like 90s or 2h.")
	}
	return timeout, nil
}

// Installed is a path in the folder that make setup-backends fills.
func Installed(path string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "geoplan", "backends", path)
}
