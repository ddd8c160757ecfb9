package match

import (
	"slices"
	"sync"
)

// scribe writes files off the session's goroutine, so that a slow or full disk
// cannot stall a match. A write that is still waiting when a newer one for the
// same file comes is dropped.
type scribe struct {
	mu      sync.Mutex
	jobs    []job
	busy    bool
	idle    sync.Cond
	failing map[string]bool
	unheard []string
}

type job struct {
	file, consequence string
	write             func() error
}

func newScribe() *scribe {
	s := &scribe{failing: map[string]bool{}}
	s.idle.L = &s.mu
	return s
}

// do queues a write. If it fails, the player is told the consequence, once.
func (s *scribe) do(file, consequence string, write func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.jobs, func(j job) bool { return j.file == file }); i >= 0 {
		s.jobs[i].write = write
	} else {
		s.jobs = append(s.jobs, job{file, consequence, write})
	}
	if !s.busy {
		s.busy = true
		go s.work()
	}
}

func (s *scribe) work() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.jobs) > 0 {
		j := s.jobs[0]
		s.jobs = s.jobs[1:]
		s.mu.Unlock()
		err := j.write()
		s.mu.Lock()
		if err != nil && !s.failing[j.file] {
			s.unheard = append(s.unheard, j.consequence+": "+err.Error()+".")
		}
		s.failing[j.file] = err != nil
	}
	s.busy = false
	s.idle.Broadcast()
}

func (s *scribe) complaints() (texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	texts, s.unheard = s.unheard, nil
	return texts
}

// failed reports whether the last write of a file failed.
func (s *scribe) failed(file string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failing[file]
}

func (s *scribe) wait() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.busy {
		s.idle.Wait()
	}
}
