export const readTodoTask = { name: 'readTodo', load: async () => (await import('./read-todo.ts')).readInThread };
