# Completion for git mindsave. Git's own completion calls this function by its name.
_git_mindsave() {
	local IFS=$'\n' start=1 candidate
	[[ ${COMP_WORDS[0]} == *git-mindsave ]] || while ((start < COMP_CWORD)) && [[ ${COMP_WORDS[start++]} != mindsave ]]; do :; done
	COMPREPLY=()
	for candidate in $(_GIT_MINDSAVE_COMPLETE=bash_complete COMP_WORDS="git-mindsave ${COMP_WORDS[*]:start}" \
		COMP_CWORD=$((COMP_CWORD - start + 1)) git mindsave 2>/dev/null); do
		[[ $candidate == plain,* ]] && COMPREPLY+=("${candidate#*,} ")
	done
	return 0
}
complete -o default -o nospace -F _git_mindsave git-mindsave
